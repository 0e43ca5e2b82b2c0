# It sorts first, because the other scripts need these. Debian's Python cannot make a venv without python3-venv.
debian ca-certificates git openssl python3-venv
