package dev.sluice.runtime.source.files.intake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import java.util.List;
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
                .containsExactly(new BucketNotification("b", "in/a b+.csv", "v"));
        assertThat(in("{'EventName':'s3:ObjectCreated:Put','Key':'b/in/a+b%20.csv'}"))
                .containsExactly(new BucketNotification("b", "in/a+b%20.csv", null));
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
        String group = new BucketNotification("b", key, null).group();

        assertThat(group.equals(new BucketNotification("b", other, null).group()))
                .isEqualTo(sameGroup);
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
}
