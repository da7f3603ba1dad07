from motebench.cli.main import main

main()
