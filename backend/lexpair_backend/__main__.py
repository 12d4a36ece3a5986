from lexpair_backend.cli import main

main()
