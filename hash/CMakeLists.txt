unhash_layer(hash base)
