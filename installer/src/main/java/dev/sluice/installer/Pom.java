package dev.sluice.installer;

import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** What a project says of itself in its Maven file. */
final class Pom {
    private final Path file;
    private final Node project;

    Pom(Path file) {
        this.file = file;
        try {
            this.project = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(file.toFile())
                    .getDocumentElement();
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new SetupException(file + " could not be read: " + e.getMessage(), e);
        }
    }

    /** For a jar in Maven's repository, which keeps it in the folder {@code group/artifact/version}. */
    static Pom of(Path jar) {
        return in(jar.resolve("..").normalize());
    }

    /** Empty if there is no such element. */
    String text(String... path) {
        return texts(path).stream().findFirst().orElse("");
    }

    /** This project's values, or else those of its nearest parent that has any. */
    List<String> inherited(String... path) {
        List<String> own = texts(path);
        return own.isEmpty() ? parent().map(pom -> pom.inherited(path)).orElse(own) : own;
    }

    String group() {
        return text("groupId").isEmpty() ? text("parent", "groupId") : text("groupId");
    }

    private static Pom in(Path folder) {
        int names = folder.getNameCount();
        return new Pom(folder.resolve(folder.getName(names - 2) + "-" + folder.getName(names - 1) + ".pom"));
    }

    private Optional<Pom> parent() {
        if (text("parent", "artifactId").isEmpty()) {
            return Optional.empty();
        }
        Path repository = file.resolve("../../../" + group().replaceAll("[^.]+\\.?", "../"));
        return Optional.of(in(repository
                .resolve(text("parent", "groupId").replace('.', '/'))
                .resolve(text("parent", "artifactId"))
                .resolve(text("parent", "version"))
                .normalize()));
    }

    private List<String> texts(String... path) {
        Stream<Node> nodes = Stream.of(project);
        for (String name : path) {
            nodes = nodes.flatMap(Pom::children).filter(node -> name.equals(node.getNodeName()));
        }
        return nodes.map(node -> node.getTextContent().strip().replaceAll("\\s+", " "))
                .toList();
    }

    private static Stream<Node> children(Node node) {
        NodeList children = node.getChildNodes();
        return IntStream.range(0, children.getLength()).mapToObj(children::item);
    }
}
