package dev.sluice.runtime.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.raw.MetadataFile;

/** Fuzzes metadata files. A file is either refused with a reason, or names data inside the bucket and round-trips. */
public final class MetadataFuzz {
    private MetadataFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        MetadataFile file = MetadataFile.parse(input);
        switch (file) {
            case MetadataFile.Unusable unusable -> assertThat(unusable.reason()).endsWith(".");
            case MetadataFile.Single single -> {
                assertThat(single.dataFileName()).doesNotContain("/");
                NamesFuzz.assertStaysInItsFolder(single.dataFileName());
                assertThat(MetadataFile.parse(single.json().getBytes(UTF_8))).isEqualTo(single);
            }
            case MetadataFile.Bulk bulk -> {
                assertThat(bulk.directory()).endsWith("/");
                NamesFuzz.assertStaysInItsFolder(bulk.directory() + "file");
                assertThat(MetadataFile.parse(bulk.json().getBytes(UTF_8))).isEqualTo(bulk);
            }
        }
    }
}
