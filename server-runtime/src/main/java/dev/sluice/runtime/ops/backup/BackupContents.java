package dev.sluice.runtime.ops.backup;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.home.HomeFormat;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;

/**
 * The files of a home that go into a backup. Links are followed, so data that was moved to another disk is included.
 *
 * @param live whether the runtime runs. It then keeps writing its file queue, which is left out: the queue only
 *     announces objects that the sweep finds too
 */
record BackupContents(Home home, boolean live) {
    /** These files tie a home to its processes and ports. A restored copy must create its own. */
    private static final Set<String> EXCLUDED =
            Set.of("run", "ports.json", "secrets/credentials.json", "lost+found", HomeFormat.RESTORING);

    interface Visitor {
        void visit(String name, Path path, BasicFileAttributes attributes) throws IOException;
    }

    /** {@code fingerprint} changes when any file but a log does. */
    record Scan(long bytes, long fingerprint) {}

    static boolean includes(String name) {
        return !EXCLUDED.contains(name) && !EXCLUDED.contains(name.replaceFirst("(?s)/.*", ""));
    }

    Scan scan() throws IOException {
        long[] sums = new long[2];
        walk((name, _, attributes) -> {
            if (attributes.isRegularFile()) {
                sums[0] += attributes.size();
                sums[1] += name.startsWith("logs/")
                        ? 0
                        : Objects.hash(name, attributes.size(), attributes.lastModifiedTime());
            }
        });
        return new Scan(sums[0], sums[1]);
    }

    void walk(Visitor visitor) throws IOException {
        Files.walkFileTree(
                home.root(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
                            throws IOException {
                        if (!isWanted(folder)) {
                            return FileVisitResult.SKIP_SUBTREE;
                        }
                        if (!folder.equals(home.root())) {
                            visitor.visit(name(folder), folder, attributes);
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                        if (attributes.isSymbolicLink() && isWanted(file)) {
                            throw new IOException(file + " is a link to something that is not there.");
                        }
                        if (attributes.isRegularFile() && isWanted(file)) {
                            visitor.visit(name(file), file, attributes);
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                        return isWanted(file) ? super.visitFileFailed(file, e) : FileVisitResult.CONTINUE;
                    }
                });
    }

    private boolean isWanted(Path path) {
        return includes(name(path)) && !(live && name(path).equals("data/activemq"));
    }

    private String name(Path path) {
        return home.root().relativize(path).toString();
    }
}
