"""Write the WordNet table that ships in the package: python scripts/build_wordnet.py FOLDER"""

import sys
from pathlib import Path

from lexpair.files import bundle
from lexpair.lexicon.wordnet import BUILT_IN
from lexpair.lexicon.wordnet_reader import read_wordnet

if __name__ == "__main__":
    BUILT_IN.write_bytes(bundle.pack(read_wordnet(Path(sys.argv[1])), "zstd"))
