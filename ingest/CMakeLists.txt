unhash_layer(ingest storage dictionary)
