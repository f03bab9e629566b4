unhash_layer(reports storage)
