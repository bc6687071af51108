package dev.sluice.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Makes archives. Members are given as a name followed by its text or bytes. */
public final class TestArchives {
    private TestArchives() {}

    public static byte[] gzip(Object content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(bytes(content));
        }
        return bytes.toByteArray();
    }

    public static byte[] zip(Object... members) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes)) {
            for (int i = 0; i < members.length; i += 2) {
                out.putNextEntry(new ZipEntry((String) members[i]));
                out.write(bytes(members[i + 1]));
            }
        }
        return bytes.toByteArray();
    }

    public static byte[] tar(Object... members) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new TarArchiveOutputStream(bytes, "UTF-8")) {
            for (int i = 0; i < members.length; i += 2) {
                var entry = new TarArchiveEntry((String) members[i], true);
                entry.setSize(bytes(members[i + 1]).length);
                out.putArchiveEntry(entry);
                out.write(bytes(members[i + 1]));
                out.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    /** Concatenates the parts, as {@code cat} does. */
    public static byte[] joined(Object... parts) throws IOException {
        var whole = new ByteArrayOutputStream();
        for (Object part : parts) {
            whole.write(bytes(part));
        }
        return whole.toByteArray();
    }

    /** A CSV file of two columns with so many rows. */
    public static String numbered(int rows) {
        var text = new StringBuilder("id,name\n");
        for (int i = 1; i <= rows; i++) {
            text.append(i).append(",name ").append(i * 7919 % 10007).append('\n');
        }
        return text.toString();
    }

    private static byte[] bytes(Object content) {
        return content instanceof String text ? text.getBytes(UTF_8) : (byte[]) content;
    }
}
