unhash_layer(base)
find_package(fmt REQUIRED)
target_link_libraries(unhash_base PUBLIC fmt::fmt Boost::headers Threads::Threads)
