unhash_layer(scoring hash dictionary)
unhash_embed(unhash_scoring weight_table weights.tsv)
