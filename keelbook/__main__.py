from keelbook.cli import main

main()
