/** Jobs that use the adapter's own API. The MaxCompute examples need none of it. */
package io.github.odpshadoop.examples.adapter;
