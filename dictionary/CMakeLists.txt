unhash_layer(dictionary base)
