"""The bundled papers, as data: one folder of derivation files each."""
