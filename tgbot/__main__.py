import sys

from tgbot.cli.main import main

sys.exit(main())
