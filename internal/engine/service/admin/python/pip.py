import os
import sys


def main() -> None:
    os.execv("/usr/local/bin/pip", ["pip", *sys.argv[1:]])


if __name__ == "__main__":
    main()
