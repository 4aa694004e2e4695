from opconform.cli import console

console()
