package io.github.odpshadoop.usercode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Points a class's calls of {@code exit} and {@code halt} at {@link ExitError}. */
final class ExitTrap {
  private ExitTrap() {}

  static byte[] apply(byte[] classFile) {
    // Most classes mention neither, and most jobs then never load ASM.
    String text = new String(classFile, ISO_8859_1);
    return text.contains("\0\4exit") || text.contains("\0\4halt")
        ? Rewriter.rewrite(classFile)
        : classFile;
  }

  private static final class Rewriter extends MethodVisitor {
    private static final String TRAP = Type.getInternalName(ExitError.class);

    Rewriter(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    static byte[] rewrite(byte[] classFile) {
      ClassReader reader = new ClassReader(classFile);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(
          new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
              return new Rewriter(
                  super.visitMethod(access, name, descriptor, signature, exceptions));
            }
          },
          0);
      return writer.toByteArray();
    }

    /** The descriptor of the method that replaces this one, if any does. */
    private static @Nullable String replacement(String owner, String name) {
      if (owner.equals("java/lang/System") && name.equals("exit")) {
        return "(I)V";
      }
      boolean ends =
          owner.equals("java/lang/Runtime") && (name.equals("exit") || name.equals("halt"));
      return ends ? "(Ljava/lang/Runtime;I)V" : null;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      String replacement = replacement(owner, name);
      if (replacement == null) {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      } else {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, TRAP, "exit", replacement, false);
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      Object[] trapped = arguments.clone();
      for (int i = 0; i < trapped.length; i++) {
        if (trapped[i] instanceof Handle) {
          String replacement =
              replacement(((Handle) trapped[i]).getOwner(), ((Handle) trapped[i]).getName());
          if (replacement != null) {
            trapped[i] = new Handle(Opcodes.H_INVOKESTATIC, TRAP, "exit", replacement, false);
          }
        }
      }
      super.visitInvokeDynamicInsn(name, descriptor, bootstrap, trapped);
    }
  }
}
