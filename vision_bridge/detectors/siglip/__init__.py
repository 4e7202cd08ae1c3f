"""SigLIP, an image-and-text model, run in 8 bits by ONNX Runtime."""
