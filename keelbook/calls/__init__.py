"""The methods of `Campaign`, a base class a job.

Each imports what it needs when it runs, so that a sheet does not pay for loading the rest.
"""

from keelbook.connection import Connection


class Calls:
    _connection: Connection
