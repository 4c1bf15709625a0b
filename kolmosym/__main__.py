from kolmosym.cli import main

main()
