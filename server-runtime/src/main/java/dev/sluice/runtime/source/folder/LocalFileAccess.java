package dev.sluice.runtime.source.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.source.watch.FileAccess;
import dev.sluice.runtime.source.watch.FileInfo;
import dev.sluice.runtime.source.watch.FilePaths;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;

/** This machine's files. Sluice's home is left out of listings, and refused by every other method. */
final class LocalFileAccess implements FileAccess {
    private static final String ATTRIBUTES = "unix:isRegularFile,isDirectory,size,lastModifiedTime,ctime";

    /** By device and inode, which links, mounts and letter case do not change. A part of the home may lie elsewhere. */
    private final Set<Object> homeFolders = new HashSet<>();

    LocalFileAccess(Home home) {
        for (Path folder : List.of(home.root(), home.secrets(), home.data(), home.logs(), home.run())) {
            identity(folder).ifPresent(homeFolders::add);
        }
    }

    @Override
    public String server() {
        return "";
    }

    @Override
    public String resolve(String path) throws IOException {
        if (!path.isEmpty() && (!path.startsWith("/") || path.contains("\0"))) {
            throw new FileSystemException(path, null, "Give its whole path, which starts with /.");
        }
        Path real = toPath(path.isEmpty() ? "/" : path).toRealPath();
        requireAllowed(real);
        return toText(real);
    }

    @Override
    public void list(String folder, IOConsumer<FileInfo> each) throws IOException {
        Path path = toPath(folder);
        requireAllowed(path);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            for (Path entry : entries) {
                Optional<FileInfo> found = describe(entry);
                if (found.isPresent() && !(found.get().kind() == FileInfo.Kind.FOLDER && isHome(entry))) {
                    each.accept(found.get());
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
    }

    @Override
    public Optional<FileInfo> find(String path) throws IOException {
        return describe(toPath(path));
    }

    @Override
    public InputStream open(FileInfo file) throws IOException {
        return Files.newInputStream(inAllowedFolder(file.path()), NOFOLLOW_LINKS);
    }

    @Override
    public void createFolder(String path) throws IOException {
        Files.createDirectory(inAllowedFolder(path));
    }

    @Override
    public void move(String from, String to) throws IOException {
        Files.move(inAllowedFolder(from), inAllowedFolder(to));
    }

    @Override
    public void delete(String path) throws IOException {
        Files.delete(inAllowedFolder(path));
    }

    @Override
    public void close() {}

    private Path inAllowedFolder(String text) throws IOException {
        Path path = toPath(text);
        requireAllowed(Objects.requireNonNull(path.getParent()));
        return path;
    }

    /** A folder may have been replaced with a link since it was listed. */
    private void requireAllowed(Path folder) throws IOException {
        for (Path part = folder; part != null; part = part.getParent()) {
            if (isHome(part)) {
                throw new FileSystemException(
                        folder.toString(), null, "No source may use Sluice's home. Choose a folder outside it.");
            }
            if (Files.isSymbolicLink(part)) {
                throw new FileSystemException(
                        folder.toString(), null, part + " is a link, and a source follows none. Make it a folder.");
            }
        }
    }

    private boolean isHome(Path folder) {
        return identity(folder).filter(homeFolders::contains).isPresent();
    }

    private static Optional<Object> identity(Path folder) {
        try {
            return Optional.ofNullable(
                    Files.readAttributes(folder, BasicFileAttributes.class).fileKey());
        } catch (IOException unreachable) {
            return Optional.empty();
        }
    }

    private static Optional<FileInfo> describe(Path path) throws IOException {
        Map<String, Object> facts;
        try {
            facts = Files.readAttributes(path, ATTRIBUTES, NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
        FileInfo.Kind kind = Boolean.TRUE.equals(facts.get("isRegularFile"))
                ? FileInfo.Kind.FILE
                : Boolean.TRUE.equals(facts.get("isDirectory")) ? FileInfo.Kind.FOLDER : FileInfo.Kind.OTHER;
        return Optional.of(new FileInfo(
                toText(path),
                kind,
                (Long) Objects.requireNonNull(facts.get("size")),
                ((FileTime) Objects.requireNonNull(facts.get("lastModifiedTime"))).toInstant(),
                ((FileTime) Objects.requireNonNull(facts.get("ctime"))).toInstant()));
    }

    /** Java gives and takes the bytes of a path only as a URI. */
    private static String toText(Path path) {
        String text = path.toString();
        if (isAscii(text)) {
            return text;
        }
        String escaped = path.toUri().getRawPath().replace("+", "%2B").replaceFirst("/$", "");
        return FilePaths.fromBytes(
                URLDecoder.decode(escaped, StandardCharsets.ISO_8859_1).getBytes(StandardCharsets.ISO_8859_1));
    }

    private static Path toPath(String text) {
        if (isAscii(text)) {
            return Path.of(text);
        }
        String escaped = HexFormat.of().withPrefix("%").formatHex(FilePaths.toBytes(text));
        return Path.of(URI.create("file://" + escaped.replaceAll("(%2f)+", "/")));
    }

    private static boolean isAscii(String text) {
        return text.chars().allMatch(c -> c < 0x80);
    }
}
