from pac_sym.cli import main

main(prog_name="pac-sym")
