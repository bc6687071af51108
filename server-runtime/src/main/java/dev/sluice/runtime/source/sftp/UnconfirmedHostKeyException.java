package dev.sluice.runtime.source.sftp;

/** A server showed a host key that nobody has confirmed, so it was sent no credential. The message is for people. */
final class UnconfirmedHostKeyException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String fingerprint;

    UnconfirmedHostKeyException(String message, String fingerprint) {
        super(message);
        this.fingerprint = fingerprint;
    }

    String fingerprint() {
        return fingerprint;
    }
}
