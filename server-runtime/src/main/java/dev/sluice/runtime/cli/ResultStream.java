package dev.sluice.runtime.cli;

import java.io.IOException;
import java.io.OutputStream;

/** Standard output that stops the command when it fails. A {@code PrintWriter} alone would carry on and report success. */
final class ResultStream extends OutputStream {
    private final OutputStream target;
    private boolean failed;

    /** The results could not be written. */
    static final class Failed extends RuntimeException {
        Failed(IOException cause) {
            super(cause.getMessage(), cause);
        }

        /** As after {@code | head}, which is no fault. */
        boolean readerLeft() {
            return String.valueOf(getMessage()).contains("Broken pipe");
        }
    }

    ResultStream(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (!failed) {
                target.write(bytes, offset, length);
                target.flush();
            }
        } catch (IOException e) {
            failed = true;
            throw new Failed(e);
        }
    }
}
