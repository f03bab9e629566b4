unhash_layer(storage hash)
find_package(SQLite3 REQUIRED)
target_link_libraries(unhash_storage PRIVATE SQLite::SQLite3)
# A step of the schema is all the files that start with its number, in the order of their names.
foreach(step RANGE 1 4)
  file(GLOB parts CONFIGURE_DEPENDS schema/${step}.sql schema/${step}_*.sql)
  unhash_embed(unhash_storage schema_${step} ${parts})
endforeach()
