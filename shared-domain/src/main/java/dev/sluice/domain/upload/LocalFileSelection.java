package dev.sluice.domain.upload;

import dev.sluice.domain.format.io.FileNames;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The files that a person chose, including those inside chosen folders. */
final class LocalFileSelection {
    private final List<SelectedFile> files = new ArrayList<>();
    private final List<UploadPlan.Skipped> skipped = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();

    /**
     * @param name its path inside what was chosen, the chosen folder's own name included
     * @param chosenDirectly whether this very file was chosen, and not a folder that holds it
     */
    record SelectedFile(String name, Path file, long size, long modifiedMillis, boolean chosenDirectly) {
        Transfer.Content content() {
            return new Transfer.Content(file.toString(), size, modifiedMillis, null);
        }
    }

    /** Throws {@link IllegalArgumentException}, with a message for people, if something chosen cannot be read. */
    LocalFileSelection(List<Path> chosen) {
        for (Path path : chosen) {
            int first = files.size();
            try {
                walk(path.toAbsolutePath().normalize());
            } catch (IOException e) {
                throw new IllegalArgumentException(
                        e instanceof NoSuchFileException
                                ? path + " does not exist. Check the name."
                                : path + " cannot be read. Check its permissions.",
                        e);
            }
            files.subList(first, files.size()).sort(Comparator.comparing(SelectedFile::name));
        }
        skipped.sort(Comparator.comparing(UploadPlan.Skipped::name));
    }

    List<SelectedFile> files() {
        return files;
    }

    List<UploadPlan.Skipped> skipped() {
        return skipped;
    }

    private void walk(Path root) throws IOException {
        Path base = Objects.requireNonNullElse(root.getParent(), root);
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                Optional<String> whyIgnored = folder.equals(root) ? Optional.empty() : whyIgnored(folder);
                whyIgnored.ifPresent(reason -> skip(folder, reason));
                return whyIgnored.isPresent() ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                Optional<String> whyIgnored = whyIgnored(file);
                if (whyIgnored.isPresent()) {
                    skip(file, whyIgnored.get());
                } else if (!attributes.isRegularFile()) {
                    skip(file, "It is not an ordinary file. Save its content to a file first.");
                } else if (!Files.isReadable(file)) {
                    skip(file, "It cannot be read. Check its permissions.");
                } else if (seen.add(file)) {
                    files.add(new SelectedFile(
                            name(file),
                            file,
                            attributes.size(),
                            attributes.lastModifiedTime().toMillis(),
                            file.equals(root)));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                if (file.equals(root)) {
                    throw e;
                }
                skip(
                        file,
                        e instanceof FileSystemLoopException
                                ? "It links back to a folder that holds it."
                                : "It cannot be read. Check its permissions.");
                return FileVisitResult.CONTINUE;
            }

            private void skip(Path path, String reason) {
                skipped.add(new UploadPlan.Skipped(name(path), reason));
            }

            private String name(Path path) {
                return base.relativize(path)
                        .toString()
                        .replace(path.getFileSystem().getSeparator(), "/");
            }
        });
    }

    private static Optional<String> whyIgnored(Path path) {
        return FileNames.whyIgnored(String.valueOf(path.getFileName()));
    }
}
