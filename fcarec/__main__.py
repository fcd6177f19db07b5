from fcarec.cli import main

main()
