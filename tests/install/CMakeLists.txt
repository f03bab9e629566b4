unhash_tests()
