from gridhouse.cli.main import main

main()
