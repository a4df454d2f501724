"""Why a device says no, where a server would not."""

from nlk.rules.codes import Code


class DeviceRefusal(Code):
    STORE_FULL = "store_full", "the browser's storage is full"
    STORE_BLOCKED = "store_blocked", "the browser's storage cannot be used"
    DAMAGED = "stored_damaged", "what this device has stored of it is damaged"
    TOO_NEW = "stored_too_new", "a later version of NLK has stored this"
    NO_TABLE_HERE = "no_table_here", "this table is not on this device"
    NO_DEAL_HERE = "no_deal_here", "this deal is not on this device"
    NEEDS_SERVER = "needs_server", "that is only for a table on a server"
    NO_ENGINE = "no_engine", "the engine did not start"
