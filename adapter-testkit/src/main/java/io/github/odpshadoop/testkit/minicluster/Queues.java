package io.github.odpshadoop.testkit.minicluster;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The FairScheduler's queues: a user's allocation file, or a description of them. Immutable. */
public final class Queues {
  /** The queue {@code default} alone. */
  public static final Queues DEFAULT = new Queues(null, Collections.emptyMap());

  private final @Nullable Path allocationFile;
  private final Map<String, Map<String, Object>> queues;

  private Queues(@Nullable Path allocationFile, Map<String, Map<String, Object>> queues) {
    this.allocationFile = allocationFile;
    this.queues = queues;
  }

  /** The queues of a {@code fair-scheduler.xml}. */
  public static Queues from(Path allocationFile) {
    return new Queues(allocationFile, Collections.emptyMap());
  }

  /**
   * Returns these queues and one more; {@code parent.child} names a nested one.
   *
   * @param maxAmShare the part of the queue that ApplicationMasters may take, or -1 for no limit
   */
  public Queues with(String name, double weight, int maxRunningApps, double maxAmShare) {
    if (allocationFile != null) {
      throw new IllegalArgumentException("Give either an allocation file or queues, not both");
    }
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put("weight", weight);
    properties.put("maxRunningApps", maxRunningApps);
    properties.put("maxAMShare", maxAmShare);
    Map<String, Map<String, Object>> more = new LinkedHashMap<>(queues);
    more.put(name.replaceFirst("^root\\.", ""), properties);
    return new Queues(null, more);
  }

  byte[] toXml() throws IOException {
    if (allocationFile == null) {
      return describe();
    } else if (!Files.isRegularFile(allocationFile)) {
      throw new FileNotFoundException("The allocation file " + allocationFile + " does not exist");
    }
    return Files.readAllBytes(allocationFile);
  }

  private byte[] describe() throws IOException {
    try (ByteArrayOutputStream out = new ByteArrayOutputStream()) {
      Transformer transformer = TransformerFactory.newInstance().newTransformer();
      transformer.setOutputProperty(OutputKeys.INDENT, "yes");
      transformer.transform(new DOMSource(toDocument()), new StreamResult(out));
      return out.toByteArray();
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IOException("Cannot describe the queues " + queues.keySet(), e);
    }
  }

  private Document toDocument() throws ParserConfigurationException {
    Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
    Element root = document.createElement("allocations");
    document.appendChild(root);
    Map<String, Element> elements = new HashMap<>();
    queueElement("default", root, elements);
    queues.forEach(
        (name, properties) -> {
          Element queue = queueElement(name, root, elements);
          properties.forEach(
              (key, value) ->
                  queue.appendChild(document.createElement(key)).setTextContent(value.toString()));
        });
    return document;
  }

  private static Element queueElement(String name, Element root, Map<String, Element> elements) {
    Element queue = elements.get(name);
    if (queue == null) {
      int dot = name.lastIndexOf('.');
      queue = root.getOwnerDocument().createElement("queue");
      queue.setAttribute("name", name.substring(dot + 1));
      (dot < 0 ? root : queueElement(name.substring(0, dot), root, elements)).appendChild(queue);
      elements.put(name, queue);
    }
    return queue;
  }
}
