"""Runs statements with Trino's Python client, and prints the rows of the last one or the error."""

import argparse
import os
import sys

import trino

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("url")
parser.add_argument("user")
parser.add_argument("--password")
parser.add_argument("--trust", help="a certificate authority in PEM")
parser.add_argument("--transaction", action="store_true")
parser.add_argument("statements", nargs="+")
arguments = parser.parse_intermixed_args()

if arguments.trust:
    # This variable outranks the client's verify argument wherever it is already set.
    os.environ["REQUESTS_CA_BUNDLE"] = arguments.trust

levels = trino.transaction.IsolationLevel
try:
    with trino.dbapi.connect(
        arguments.url,
        user=arguments.user,
        auth=arguments.password and trino.auth.BasicAuthentication(arguments.user, arguments.password),
        isolation_level=levels.READ_COMMITTED if arguments.transaction else levels.AUTOCOMMIT,
    ) as connection:
        for statement in arguments.statements:
            rows = connection.cursor().execute(statement).fetchall()
    print(rows)
except trino.exceptions.TrinoQueryError as error:
    print(type(error).__name__, error.error_name, error.message)
    sys.exit(1)
