package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.raw.RawKeys;
import java.util.Optional;
import java.util.regex.Pattern;

/** What in a bulk directory is not data. All else is read, whatever its name. */
final class BulkFiles {
    private static final Pattern NOT_DATA = Pattern.compile(
            "(?is)_SUCCESS|(readme|licen[cs]e)(\\.txt)?|.*\\.(md|pdf|docx?|html?|png|jpe?g|gif|crc|md5|sha1|sha256)");

    private BulkFiles() {}

    /** {@code path} is the part of the key inside the directory. */
    static Optional<String> whySkipped(String path, long size) {
        return NOT_DATA.matcher(RawKeys.fileName(path)).matches()
                ? Optional.of("It is a marker, a checksum, a document or a picture, and holds no records.")
                : FileNames.whyIgnored(path).or(() -> size == 0 ? Optional.of("The file is empty.") : Optional.empty());
    }
}
