package dev.sluice.runtime.ops.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Every name and every byte under a folder, to compare. */
final class FolderSnapshot {
    private FolderSnapshot() {}

    static Map<String, String> of(Path folder) throws IOException {
        Map<String, String> all = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.skip(1).toList()) {
                all.put(
                        folder.relativize(path).toString(),
                        Files.isDirectory(path) ? "folder" : DigestUtils.sha256Hex(Files.readAllBytes(path)));
            }
        }
        return all;
    }
}
