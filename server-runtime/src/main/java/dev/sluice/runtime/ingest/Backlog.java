package dev.sluice.runtime.ingest;

/** How many of one pipeline's events wait. It is kept in memory, so that a request need not ask MongoDB. */
final class Backlog {
    private final long limit;
    private long stored;
    private long arriving;

    Backlog(long limit) {
        this.limit = limit;
    }

    /** Makes room for events that are about to be stored. A batch may overshoot, so that no batch is too large for ever. */
    synchronized boolean admit(int events) {
        if (stored + arriving >= limit) {
            return false;
        }
        arriving += events;
        return true;
    }

    synchronized void arrived(int events, boolean wereStored) {
        arriving -= events;
        stored += wereStored ? events : 0;
    }

    synchronized void finished(int events) {
        stored = Math.max(0, stored - events);
    }

    /** Takes a count from the inbox. A crash or a write that broke off can leave the running one a little wrong. */
    synchronized void correct(long events) {
        stored = events;
    }

    synchronized long size() {
        return stored;
    }
}
