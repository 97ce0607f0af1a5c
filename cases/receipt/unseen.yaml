# yaml-language-server: $schema=../../docs/schema/cases.schema.json
# The reference supplies the output, the receipt and the exit status of each case.
cases:
  - name: empty_order
    args: [nothing.csv, out.txt]
    files: {nothing.csv: ""}

  - name: old_receipt
    args: [table 4.csv, table 4.txt]
    files:
      table 4.csv: |
        water,3,100
        mint,1,5
      table 4.txt: |
        soup: 4.50

  - name: one_argument
    args: [order.csv]
