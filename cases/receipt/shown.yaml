# yaml-language-server: $schema=../../docs/schema/cases.schema.json
visible: true
cases:
  - name: two_items
    args: [order.csv, receipt.txt]
    files:
      order.csv: |
        green tea,2,350
        scone,1,205
    output: "total: 9.05"
    output_files:
      receipt.txt: |
        green tea: 7.00
        scone: 2.05

  - name: no_such_file
    args: [missing.csv, receipt.txt]
    output: cannot open missing.csv
    exit_code: 1
