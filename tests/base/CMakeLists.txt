unhash_tests(unhash_base)
