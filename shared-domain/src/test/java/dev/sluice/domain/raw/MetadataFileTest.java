package dev.sluice.domain.raw;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetadataFileTest {
    @Test
    void readsWhatItWrites() {
        var single = new MetadataFile.Single("p", null, "a+b #1.dat");
        var bulk = new MetadataFile.Bulk("p", "t", "oss-raw", "bulk/50% 東京/");

        assertThat(parse(single.json())).isEqualTo(single);
        assertThat(parse("\uFEFF" + bulk.json())).isEqualTo(bulk);
    }

    @Test
    void aDirectoryWithoutItsSlashDoesNotTakeInItsNeighbours() {
        assertThat(parse("{'pipeline':'p','bulkUpload':'true','dataFilePath':'s3://b/batch-1','more':1}"))
                .isEqualTo(new MetadataFile.Bulk("p", null, "b", "batch-1/"));
    }

    @Test
    void aDirectoryMakesABulkUploadWhateverElseTheFileSays() {
        assertThat(parse("{'pipeline':'p','dataFilePath':'s3://b/in/'}"))
                .isEqualTo(
                        parse("{'pipeline':'p','dataFilePath':'s3://b/in/','bulkUpload':false,'dataFileName':'a.csv'}"))
                .isEqualTo(new MetadataFile.Bulk("p", null, "b", "in/"));
        assertThat(parse("{'pipeline':'p','dataFilePath':null,'dataFileName':'a.csv'}"))
                .isEqualTo(new MetadataFile.Single("p", null, "a.csv"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'pipeline':                                                      | not valid JSON
            []                                                                | names no pipeline
            {'pipeline':'p'}                                                  | names no data
            {'pipeline':'p','dataFileName':'../a.csv'}                        | not a plain file name
            {'pipeline':'p','dataFileName':'a.metadata.json'}                 | is a metadata file
            {'pipeline':'p','bulkUpload':true}                                | no dataFilePath
            {'pipeline':'p','bulkUpload':true,'dataFilePath':'/etc/'}         | not a directory in the raw bucket
            {'pipeline':'p','bulkUpload':true,'dataFilePath':'s3://b/'}       | not a directory in the raw bucket
            {'pipeline':'p','bulkUpload':true,'dataFilePath':'s3://b/a/../c'} | not a directory in the raw bucket
            """)
    void saysWhyAFileCannotBeUsed(String json, String words) {
        assertThat(parse(json))
                .isInstanceOfSatisfying(
                        MetadataFile.Unusable.class,
                        file -> assertThat(file.reason()).contains(words));
    }

    @Test
    void anOverlongValueIsNotPassedOn() {
        assertThat(parse(new MetadataFile.Single("p", "t".repeat(2000), "a.csv").json()))
                .isInstanceOfSatisfying(
                        MetadataFile.Unusable.class,
                        file -> assertThat(file.publisherToken()).isNull());
    }

    private static MetadataFile parse(String json) {
        return MetadataFile.parse(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }
}
