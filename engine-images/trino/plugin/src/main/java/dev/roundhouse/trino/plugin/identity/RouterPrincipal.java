package dev.roundhouse.trino.plugin.identity;

import java.security.Principal;

/** A user for whom a router has vouched with its token. */
record RouterPrincipal(String user) implements Principal {
    @Override
    public String getName() {
        return user;
    }

    /** Trino takes the user name from this. */
    @Override
    public String toString() {
        return user;
    }
}
