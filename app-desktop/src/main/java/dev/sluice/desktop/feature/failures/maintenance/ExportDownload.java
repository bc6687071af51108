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

/** Saves an export. The file appears only when it is whole, so a part never passes for all, or spoils an older file. */
final class ExportDownload {
    private static final int CHUNK = 64 * 1024;

    private ExportDownload() {}

    /** Blocks; interrupt it to cancel. {@code onProgress} hears how many bytes have been written. */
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
