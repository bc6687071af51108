package dev.sluice.runtime.source.events;

/**
 * How many of one pipeline's events wait. It is kept in memory, so that a request need not ask MongoDB, and corrected
 * from the inbox, where the events of other processes show.
 */
final class Backlog {
    private final long limit;
    private long stored;
    private long arriving;
    private long arrivals;
    private long departures;

    /** How many events this process had seen come and go at some moment. */
    record Snapshot(long arrivals, long departures) {
        static final Snapshot START = new Snapshot(0, 0);
    }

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

    /** Must follow each {@link #admit} that returned true. */
    synchronized void arrived(int events, boolean wereStored) {
        arriving -= events;
        stored += wereStored ? events : 0;
        arrivals += events;
    }

    synchronized void finished(int events) {
        stored = Math.max(0, stored - events);
        departures += events;
    }

    synchronized Snapshot snapshot() {
        return new Snapshot(arrivals, departures);
    }

    /**
     * Takes a count of the inbox that began at {@code before}. It may or may not include what came and went since, so the
     * running number moves only as far as it must.
     */
    synchronized void correct(long counted, Snapshot before) {
        stored = Math.clamp(
                stored,
                counted - (departures - before.departures()) - arriving,
                counted + (arrivals - before.arrivals()));
    }

    synchronized long size() {
        return stored;
    }
}
