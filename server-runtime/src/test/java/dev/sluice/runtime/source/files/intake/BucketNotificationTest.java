package dev.sluice.runtime.source.files.intake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.raw.RawKeys;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BucketNotificationTest {
    @Test
    void aRecordsKeyIsFormEncodedAndTheTopLevelKeyIsNot() {
        assertThat(
                        in(
                                "{'Key':'b/no','Records':[{'eventName':'s3:ObjectCreated:Put','s3':{'bucket':{'name':'b'},'object':{'key':'in%2Fa+b%2B.csv','versionId':'v'}}}]}"))
                .containsExactly(new BucketNotification("b", "in/a b+.csv", "v", Instant.EPOCH));
        assertThat(in("{'EventName':'s3:ObjectCreated:Put','Key':'b/in/a+b%20.csv'}"))
                .containsExactly(new BucketNotification("b", "in/a+b%20.csv", null, Instant.EPOCH));
    }

    @ParameterizedTest
    @CsvSource({
        "acme/markets/prices.1.pipeline.csv, acme/markets/march/Prices.2.pipeline.csv, true",
        "acme/markets/prices.1.pipeline.csv, acme/markets/orders.1.pipeline.csv, false",
        "acme/markets/prices.1.pipeline.csv, acme/shop/prices.1.pipeline.csv, false",
        "in/a.metadata.json, in/b.metadata.json, true",
        "in/a.metadata.json, out/a.metadata.json, false"
    })
    void filesTakeTurnsByPipelineAndMetadataFilesByFolder(String key, String other, boolean sameGroup) {
        assertThat(group(key).equals(group(other))).isEqualTo(sameGroup);
    }

    @ParameterizedTest
    @CsvSource({"incoming/batch%d/prices.t.pipeline.csv, 1", "acme/markets/batch%d/a.metadata.json, 16"})
    void aBurstWithAFolderForEachFileGetsOnlyAFewTurns(String key, int groups) {
        assertThat(IntStream.range(0, 2000)
                        .mapToObj(n -> group(key.replace("%d", "" + n)))
                        .distinct())
                .hasSize(groups);
    }

    @ParameterizedTest
    @CsvSource({
        "ObjectCreated:Put, 1",
        "s3:ObjectCreated:CompleteMultipartUpload, 1",
        "s3:ObjectCreated:Copy, 1",
        "s3:ObjectCreated:PutTagging, 0",
        "s3:ObjectCreated:PutRetention, 0",
        "s3:ObjectRemoved:Delete, 0",
        "ObjectTagging:Put, 0"
    })
    void onlyWritesCount(String name, int notifications) {
        assertThat(in("{'Records':[{'eventName':'" + name
                        + "','s3':{'bucket':{'name':'b'},'object':{'key':'50%.csv'}}}]}"))
                .hasSize(notifications);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "[]", "7", "{'Records':[1,{}]}", "{'Records':'x'}", "{'Event':'s3:TestEvent'}"})
    void otherJsonHoldsNone(String json) {
        assertThat(in(json)).isEmpty();
    }

    private static List<BucketNotification> in(String json) {
        return BucketNotification.allIn(Json.read(json.replace('\'', '"'), JsonNode.class));
    }

    /** Only the organisation acme has projects. */
    private static String group(String key) {
        return new BucketNotification("b", key, null, Instant.EPOCH)
                .group(RawKeys.possibleProject(key)
                        .filter(project -> project.organisation().equals("acme")));
    }
}
