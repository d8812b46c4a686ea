"""Stock sheets in and out: CSV and Excel, plain or as Shopify and WooCommerce export them.

On the way in, a file becomes a `Table` of recognised columns, its rows become `Line`s that each stand alone, and those
of one SKU become an `Entry`. A `Plan` says what the entries would do to the catalogue, and `import_sheet` does it.
"""

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
