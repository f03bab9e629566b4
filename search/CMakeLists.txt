unhash_layer(search storage dictionary)
