// Goes through some faces that have no `fit` yet, so that each reports the size of type at which its words fit.

#import "faces.typ": data, face, styled

#show: styled

#for number in range(data.faces.len()) { place(face(number)) }
