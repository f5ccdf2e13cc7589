from annotator.config.cli import main

main()
