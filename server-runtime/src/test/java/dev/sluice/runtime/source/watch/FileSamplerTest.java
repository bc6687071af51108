package dev.sluice.runtime.source.watch;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

/** Each file is cut at every byte of a record. */
class FileSamplerTest {
    @Test
    void linesEndOnlyOutsideQuotedCells() {
        String row = "12\" nail;\"sä \"\"x\"\"\ny\";3\n";
        for (Charset charset : new Charset[] {UTF_8, UTF_16LE}) {
            for (int size = 300; size < 360; size++) {
                String sample = new String(cut("a.csv", "\uFEFF[a];b;c\n" + row.repeat(50), charset, size), charset);
                assertThat(sample.replace(row, "")).isEqualTo("\uFEFF[a];b;c\n");
                assertThat(sample).endsWith(row);
            }
        }
    }

    @Test
    void jsonIsClosedAfterAWholeRecord() throws Exception {
        String record = "{\"id\":\"}\\\"]\",\"lines\":[{\"n\":1},{\"n\":2}],\"end\":true}";
        for (int size = 500; size < 560; size++) {
            String document = "{\"meta\":{\"a\":1},\"data\":[" + (record + ",\n").repeat(50);
            assertThat(Json.parseDocument(new String(cut("a.json", document, UTF_8, size), UTF_8))
                            .get("data"))
                    .hasSizeGreaterThan(5)
                    .containsOnly(Json.parseDocument(record));
            assertThat(new String(cut("a.txt", (record + "\n").repeat(50), UTF_8, size), UTF_8).lines())
                    .containsOnly(record);
        }
    }

    @Test
    void xmlIsClosedAfterAWholeRecord() throws Exception {
        String record = "<row a='>'><!-- </row> --><e/><b><![CDATA[</b>]]></b><c>end</c></row>";
        for (int size = 700; size < 780; size++) {
            byte[] sample = cut("a.xml", "<?xml version='1.0'?><all><rows>" + record.repeat(50), UTF_8, size);
            NodeList rows = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(sample))
                    .getElementsByTagName("row");
            assertThat(rows.item(rows.getLength() - 1).getTextContent()).isEqualTo("</b>end");
        }
    }

    private static byte[] cut(String name, String text, Charset charset, int size) {
        return FileSampler.cut(name, Arrays.copyOf(text.getBytes(charset), size))
                .orElseThrow();
    }
}
