package dev.sluice.desktop.ui.work;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.client.AdminApi;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.function.Consumer;

/** Saves a download under a temporary name and then renames it, so a failed download leaves no partial file. */
public final class FileDownload {
    private static final int CHUNK = 64 * 1024;

    private FileDownload() {}

    /** Blocks; interrupt it to cancel. {@code onProgress} is called with the bytes written so far. */
    public static <Q> Path save(
            AdminApi api, Endpoint<Q, Endpoint.Bytes> route, Q request, Path file, Consumer<Long> onProgress)
            throws IOException {
        Path part = file.resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            try (OutputStream out = Files.newOutputStream(part);
                    InputStream in = api.download(route, request)) {
                byte[] chunk = new byte[CHUNK];
                long written = 0;
                for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
                    out.write(chunk, 0, read);
                    written += read;
                    onProgress.accept(written);
                }
            }
            return Files.move(part, file, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(part);
        }
    }
}
