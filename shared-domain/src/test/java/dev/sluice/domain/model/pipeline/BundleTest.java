package dev.sluice.domain.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.InvalidSpecException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BundleTest {
    private static final String BUNDLE = """
            organisation: {code: acme, name: Acme}
            project: markets
            connectors:
              alerts: {type: http, url: "http://127.0.0.1:9/in?token=s3cret", headers: {Authorization: Bearer s3cret}}
              archive: {type: mongodb, uri: "mongodb://user:s3cret@127.0.0.1:9", database: archive}
            pipelines:
              - pipelineCode: stock_price
                startNodeId: route
                nodes:
                  route:
                    type: condition-branching
                    filters:
                      high: {filter: {check: {key: $.close, operator: gt, value: 1000}}, next: [flag]}
                      all: {next: [store]}
                  flag:
                    type: transformation
                    transformation_fn: Transformation.JSON.add_key
                    transformation_params: {key: $.review.level, value: high}
                    next: [notify]
                  store: {type: end, target_id: prices}
                  notify: {type: end, target_id: shop}
                targets:
                  prices: {connector: local-mongodb, collection: prices}
                  shop: {connector: alerts}
            """;

    @Test
    void aBundleIsReadFromYamlAndShowsNoSecretWhenPrinted() throws Exception {
        Bundle bundle = Bundle.parse(Json.parseDocument(BUNDLE), Map.of());

        assertThat(bundle.ref()).hasToString("acme/markets");
        assertThat(bundle.pipelines().getFirst().nodes()).containsOnlyKeys("route", "flag", "store", "notify");
        assertThat(bundle.toString()).doesNotContain("s3cret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /project                                                    | "Markets"                | lower-case
            /connectors/alerts/type                                     | "ftp"                    | no connector type "ftp"
            /connectors/alerts/url                                      | "file:///s3cret"         | http://
            /connectors/alerts/headers/Authorization                    | "s3cret\\r\\nX: y"       | one line
            /connectors/alerts/headers/Host                             | "x"                      | sets the header Host
            /connectors/archive/uri                                     | "s3cret"                 | mongodb://
            /pipelines/0/pipelineCode                                   | "stock price"            | letters, digits
            /pipelines/0/startNodeId                                    | "begin"                  | no node "begin"
            /pipelines/0/activ                                          | false                    | "activ" is not known
            /pipelines/0/nodes/flag/next                                | ["gone"]                 | no node "gone"
            /pipelines/0/nodes/flag/next                                | ["route"]                | cycle: route → flag → route
            /pipelines/0/nodes/flag/transformation_fn                   | "explode"                | no function "explode"
            /pipelines/0/nodes/flag/transformation_params/key           | "$.a..b"                 | not a path
            /pipelines/0/nodes/route/filters/high/filter/check/operator | "eq"                     | no operator "eq"
            /pipelines/0/nodes/route/filters/high/filter/check/key      | "$meta.colour"           | no metadata "colour"
            /pipelines/0/nodes/store/target_id                          | "price"                  | no target "price"
            /pipelines/0/targets/shop/connector                         | "alarm"                  | no connector "alarm"
            /pipelines/0/targets/shop/mode                              | "stream"                 | no mode "stream"
            /pipelines/0/targets/prices/collection                      | "system.users"           | collection must
            """)
    void aFlawIsRefusedAtItsPlaceAndRepeatsNoSecret(String place, String value, String complaint) throws Exception {
        JsonNode bundle = Json.parseDocument(BUNDLE);
        JsonPointer pointer = JsonPointer.compile(place);
        ((ObjectNode) bundle.at(pointer.head())).set(pointer.last().getMatchingProperty(), Json.parse(value));

        InvalidSpecException refusal =
                catchThrowableOfType(InvalidSpecException.class, () -> Bundle.parse(bundle, Map.of()));

        assertThat(refusal.flaws().getFirst().message()).contains(complaint);
        assertThat(refusal.flaws().getFirst().path()).startsWith(pointer.head().toString());
        assertThat(refusal).hasMessageNotContaining("s3cret");
    }

    @Test
    void codesThatDifferOnlyInCaseAreOneCode() throws Exception {
        JsonNode bundle = Json.parseDocument(BUNDLE);
        ObjectNode twin = bundle.at("/pipelines/0").deepCopy();
        ((ObjectNode) bundle).withArrayProperty("pipelines").add(twin.put("pipelineCode", "STOCK_PRICE"));

        assertThatThrownBy(() -> Bundle.parse(bundle, Map.of())).hasMessageContaining("Two pipelines have the code");
    }
}
