package dev.sluice.desktop.ui.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Theme;
import dev.sluice.domain.json.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JsonAreaTest {
    private JsonArea area;
    private Stage stage;

    @BeforeEach
    void open() {
        Fx.start();
        Fx.run(() -> {
            area = new JsonArea();
            stage = new Stage();
            stage.setScene(new Scene(area, 600, 400));
            Theme.LIGHT.apply();
            Theme.addStylesheets(stage.getScene());
            stage.show();
        });
    }

    @AfterEach
    void close() {
        Fx.run(stage::hide);
    }

    @Test
    void theFarEndOfALargeValueIsColouredAndMarkedOnceItIsInView() {
        ObjectNode large = Json.object();
        IntStream.range(0, 20_000).forEach(n -> large.put("field" + n, n));
        Fx.run(() -> {
            area.show(large);
            TextMark last = area.positions()
                    .markValue("/field19999", TextMark.Kind.ERROR, "")
                    .orElseThrow();
            area.setMarks(List.of(last));
            area.reveal(last);
        });

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(shown(".mark-error")).containsExactly("\"field19999\"", ": ", "19999"));
        assertThat(shown(".json-key")).contains("\"field19998\"").hasSizeLessThan(100);
    }

    @Test
    void longNumbersStayExactAndLongTextSaysHowMuchIsLeftOut() {
        ObjectNode value = Json.object()
                .put("n", new BigDecimal("12345678901234567890.123456789010"))
                .put("text", "x".repeat(1_002_000));

        Fx.run(() -> area.show(value));

        assertThat(Fx.get(area::getText)).contains("12345678901234567890.123456789010", "(1,000,000 more characters)");
    }

    private List<String> shown(String style) {
        return Fx.get(() -> area.lookupAll(style).stream()
                .sorted(Comparator.comparingDouble(Node::getLayoutX))
                .map(node -> ((Text) node).getText())
                .toList());
    }
}
