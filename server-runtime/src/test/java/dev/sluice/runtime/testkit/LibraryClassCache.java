package dev.sluice.runtime.testkit;

import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A class data archive of the libraries, which takes much of the cost out of starting a child JVM. The first runtime
 * that gets ready lists the classes that it has loaded, and the archive is made from that list. Sluice's own classes are
 * never in it, so it stays valid until a library or the JDK changes.
 */
final class LibraryClassCache {
    private static final Map<Boolean, String> PATHS = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .collect(Collectors.partitioningBy(LibraryClassCache::isLibrary, Collectors.joining(File.pathSeparator)));
    private static final String LIBRARIES = PATHS.get(true);
    private static final Path ARCHIVE = Path.of(
                    "target",
                    "libraries-"
                            + Digests.sha256(LIBRARIES, Runtime.version().toString())
                                    .substring(0, 12) + ".jsa")
            .toAbsolutePath();

    private LibraryClassCache() {}

    /** The JVM options that set the class path, and use the archive or else list the classes into {@code classList}. */
    static List<String> options(Path classList) {
        return List.of(
                Files.exists(ARCHIVE) ? "-XX:SharedArchiveFile=" + ARCHIVE : "-XX:DumpLoadedClassList=" + classList,
                "-Xlog:disable",
                "-cp",
                // An archive serves only a class path that starts with the jars that it was made from.
                LIBRARIES + File.pathSeparator + PATHS.get(false));
    }

    /** Makes the archive, unless it exists or another test JVM is making it. The listing JVM may still be running. */
    static synchronized void createFrom(Path classList) {
        if (Files.exists(ARCHIVE) || Files.notExists(classList)) {
            return;
        }
        PrivateFiles.folder(ARCHIVE.getParent());
        try (var lock =
                FileChannel.open(Path.of(ARCHIVE + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null) {
                String listed = Files.readString(classList);
                Path wholeLines = Files.writeString(
                        Path.of(ARCHIVE + ".list"), listed.substring(0, listed.lastIndexOf('\n') + 1));
                Path partial = Path.of(ARCHIVE + ".partial");
                TestPrograms.run(
                        ARCHIVE.getParent(),
                        List.of(
                                TestPrograms.JAVA,
                                "-Xshare:dump",
                                "-Xlog:disable",
                                "-XX:SharedClassListFile=" + wholeLines,
                                "-XX:SharedArchiveFile=" + partial,
                                "-cp",
                                LIBRARIES));
                Files.move(partial, ARCHIVE, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isLibrary(String entry) {
        return entry.endsWith(".jar") && !entry.contains(File.separator + "target" + File.separator);
    }
}
