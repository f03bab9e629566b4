unhash_layer(reports names ingest)
find_package(SQLite3 REQUIRED)
target_link_libraries(unhash_reports PRIVATE SQLite::SQLite3)  # For its matcher of globs.
unhash_embed(unhash_reports theme_css theme.css)
unhash_embed(unhash_reports report_css summary/report.css)
