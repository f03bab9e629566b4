unhash_tests(unhash_hash)
