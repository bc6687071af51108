package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.client.AdminApi;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.function.Consumer;

/** Saves an export under a temporary name and then renames it, so a failed download leaves no partial file. */
final class ExportDownload {
    private static final int CHUNK = 64 * 1024;

    private ExportDownload() {}

    /** Blocks; interrupt it to cancel. {@code onProgress} is called with the bytes written so far. */
    static Path save(AdminApi api, FailureApi.Export export, Path file, Consumer<Long> onProgress) throws IOException {
        Path part = file.resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            try (OutputStream out = Files.newOutputStream(part);
                    InputStream in = api.download(FailureApi.EXPORT, export)) {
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
